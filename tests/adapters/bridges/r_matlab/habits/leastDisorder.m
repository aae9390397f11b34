function best = leastDisorder(data)
% The column that leaves the least entropy. The class is last.
for column = 1:size(data, 2) - 1
    counts = crosstab(data(:, column), data(:, end));
    [sizes, counts] = deal(sum(counts, 2), nonzeros(counts));
    disorder(column) = sum(sizes .* log2(sizes)) - sum(counts .* log2(counts));
end
[~, best] = min(disorder);
end
