function BuildTree(parent, edge, data, label, names, delta)
% Appends a subtree to the global Node. A split's NodeName is text, a leaf's is a number.
global Node;
isSplit = any(label ~= label(1)) && ~isempty(names);
if isSplit
    [column, isSplit] = CalcuteNode(data, label, delta);
end
if ~isSplit
    % mode returns the smallest of equally frequent codes.
    Node(end + 1) = struct('fatherNodeName', parent, 'EdgeProperty', edge, 'NodeName', mode(label));
    return;
end

name = names{column};
Node(end + 1) = struct('fatherNodeName', parent, 'EdgeProperty', edge, 'NodeName', name);
others = (1:numel(names)) ~= column;
for value = unique(data(:, column))'
    inBranch = data(:, column) == value;
    BuildTree(name, value, data(inBranch, others), label(inBranch), names(others), delta);
end
end
