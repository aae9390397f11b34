function node = losesItsLastRows(examples, attributes, targets)
% For features and classes of 0 and 1. Its bug: rows with no columns left count as empty.
node = struct('op', [], 'kids', [], 'class', 0);
if all(targets == targets(1)) || isempty(attributes)
    node.class = mode(targets);
    return
end
left = arrayfun(@(k) bits(targets(examples(:, k) == 0)) + bits(targets(examples(:, k) == 1)), ...
                1:numel(attributes));
[~, best] = min(left);
node.op = attributes(best);
others = [1:best - 1, best + 1:numel(attributes)];
for value = 0:1
    rows = examples(:, best) == value;
    node.kids{value + 1} = struct('op', [], 'kids', [], 'class', 0);
    if ~isempty(examples(rows, others))
        node.kids{value + 1} = losesItsLastRows(examples(rows, others), attributes(others), ...
                                                targets(rows));
    end
end
end

function total = bits(targets)
counts = nonzeros([sum(targets == 0), sum(targets == 1)]);
total = sum(counts .* log2(numel(targets) ./ counts));
end
