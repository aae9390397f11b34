function reply = id3_adapter(X, y, names, queries)
% An id3check adapter. X and queries hold codes 1, 2, ..., a column for each feature; y holds the
% classes' codes; names is a cell array of the features' names.

% YOUR CODE HERE: call your ID3, from a file in this folder, in place of exampleId3.
% A leaf is struct('label', code). A split is
% struct('feature', column, 'values', [code, ...], 'children', {{node, ...}}).
% To have predictions judged too, set reply.predictions: a code for each row of queries.
reply.tree = exampleId3(X, y, 1:size(X, 2));
end

function node = exampleId3(X, y, columns)
if all(y == y(1)) || isempty(columns)
    node = struct('label', mode(y));
    return;
end
[~, position] = min(arrayfun(@(column) disorder(X(:, column), y), columns));
best = columns(position);
node = struct('feature', best, 'values', unique(X(:, best))', 'children', {{}});
for value = node.values
    part = X(:, best) == value;
    node.children{end + 1} = exampleId3(X(part, :), y(part), columns(columns ~= best));
end
end

function bits = disorder(x, y)
counts = nonzeros(sparse(x, y, 1));
sizes = nonzeros(sparse(x, 1, 1));
bits = sum(sizes .* log2(sizes)) - sum(counts .* log2(counts));
end
