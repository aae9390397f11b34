function [column, isWorthSplitting] = CalcuteNode(data, label, delta)
% The best column, and whether its score reaches delta.
scores = repmat(CEntropy(label), 1, size(data, 2));
for c = 1:numel(scores)
    % Each branch is subtracted in turn: that order of operations decides ties.
    for value = unique(data(:, c))'
        inBranch = data(:, c) == value;
        scores(c) = scores(c) - sum(inBranch) / numel(label) * CEntropy(label(inBranch));
    end
    if strcmp(getenv('ID3_CRITERION'), 'gain_ratio')
        scores(c) = scores(c) / CEntropy(data(:, c));  % 0/0 for a constant column
    end
end
[best, column] = max(scores);
isWorthSplitting = ~(best < delta);  % so NaN splits
end
