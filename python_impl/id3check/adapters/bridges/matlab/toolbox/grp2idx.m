function [groups, names] = grp2idx(x)
% Numbers the values: numbers in sorted order, and texts in the order in which they first appear.
if isnumeric(x) || islogical(x)
    assert(isvector(x) && ~any(isnan(x)), 'it takes a vector with no missing value');
    [values, ~, groups] = unique(x(:));
    names = arrayfun(@num2str, values, 'UniformOutput', false);
else
    x = cellstr(x);
    assert(isvector(x) && ~any(cellfun('isempty', x)), 'it takes a vector with no missing value');
    assert(isequal(x, strtrim(x)), 'MATLAB may drop the spaces around a text');
    names = unique(x(:), 'stable');
    [~, groups] = ismember(x(:), names);
end
groups = groups(:);
end
