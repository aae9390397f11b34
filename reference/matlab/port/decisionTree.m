function model = decisionTree(data, label, names, delta)
% A port of the MATLAB article's program. model.Node lists the nodes in pre-order; as in the
% article, the list is also left in the global Node.
global Node;
Node = struct('fatherNodeName', {}, 'EdgeProperty', {}, 'NodeName', {});
BuildTree('root', 'Stem', data, label, names, delta);
model.Node = Node;
end
