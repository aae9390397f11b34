function [counts, values] = groupcounts(x)
% How often each value of a column occurs, in sorted order.
assert(iscolumn(x) && (iscellstr(x) || ~any(isnan(x))), 'it takes a column with no missing value');
[values, ~, groups] = unique(x);
counts = accumarray(groups(:), 1);
end
