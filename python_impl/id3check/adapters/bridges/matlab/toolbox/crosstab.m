function counts = crosstab(x, y)
% How often each value of x stands beside each value of y.
counts = accumarray([grp2idx(x), grp2idx(y)], 1);
end
