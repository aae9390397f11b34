function reply = article_adapter(X, y, names)
% Puts the MATLAB article's program, port or listing, behind id3check's Octave bridge.
if ~exist('decisionTree', 'file')
    folder = getenv('ID3_LISTING');
    if isempty(folder)
        folder = fullfile(fileparts(mfilename('fullpath')), 'port');
    end
    addpath(folder);
end
delta = 0.1;
model = decisionTree(X, y, names, delta);
reply.tree = decode(model.Node, 1);
reply.entropy = CEntropy(y);
reply.native = asText(model.Node);
end

function [node, next] = decode(nodes, position)
% A node names its parent by feature, which is not unique in the tree. It is unique along one
% path, though, so in pre-order the nearest open split of that name is the parent.
name = nodes(position).NodeName;
next = position + 1;
if ~ischar(name)
    node = struct('label', name);
    return;
end
node = struct('feature', name, 'values', [], 'children', {{}});
while next <= numel(nodes) && strcmp(nodes(next).fatherNodeName, name)
    node.values(end + 1) = nodes(next).EdgeProperty;
    [node.children{end + 1}, next] = decode(nodes, next);
end
end

function text = asText(nodes)
cells = [fieldnames(nodes), reshape(struct2cell(nodes), 3, [])];
isNumber = cellfun(@isnumeric, cells);
cells(isNumber) = cellfun(@(code) sprintf('%d', code), cells(isNumber), 'UniformOutput', false);
text = deblank(sprintf('%-16s%-14s%s\n', cells{:}));
end
