function [counts, edges] = histcounts(x, edges)
% The last bin holds its upper edge too. MATLAB's own choice of edges is not imitated.
assert(nargin == 2 && isnumeric(edges) && numel(edges) > 1, 'it takes the edges of the bins');
edges = edges(:)';
isIn = x(:) >= edges(1:end - 1) & x(:) < edges(2:end);
isIn(:, end) = isIn(:, end) | x(:) == edges(end);
counts = sum(isIn, 1);
end
