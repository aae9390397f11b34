function tree = grow(data, columns)
tree = mode(data(:, end));
if any(data(:, end) ~= tree) && ~isempty(columns)
    best = columns(leastDisorder(data(:, [columns, end])));
    tree = struct('on', best, 'at', unique(data(:, best))', 'kids', {{}});
    for value = tree.at
        tree.kids{end + 1} = grow(data(data(:, best) == value, :), columns(columns ~= best));
    end
end
end
