function table = tabulate(x)
% A row for each value: the value, its count and its percentage.
assert(~isempty(x) && (isvector(x) || ischar(x)), 'it takes a vector that is not empty');
if isnumeric(x)
    x = double(x(~isnan(x)));
    values = unique(x(:));
    if all(values > 0 & values == round(values))
        values = (1:max(values))';  % MATLAB lists those that are absent too
    end
    counts = sum(values == x(:)', 2);
    table = [values, counts, 100 * counts / sum(counts)];
else
    [groups, values] = grp2idx(x);
    counts = accumarray(groups, 1);
    table = [values, num2cell([counts, 100 * counts / sum(counts)])];
end
end
