classdef Searcher
% Its predict never ends where no branch fits.
properties
    root
end
methods
    function self = Searcher(data)
        self.root = grow(data, 1:size(data, 2) - 1);
    end

    function node = predict(self, row)
        node = self.root;
        while isstruct(node)
            if any(node.at == row(node.on))
                node = node.kids{node.at == row(node.on)};
            end
        end
    end
end
end
