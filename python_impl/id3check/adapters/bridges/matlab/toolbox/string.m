classdef string
% Enough of MATLAB's string arrays to index, compare and join them. What fails is not judged.
% Octave sometimes sends a method's own use of a property through subsref and subsasgn.
properties (Hidden)
    texts = {''};
end
methods
    function self = string(value)
        if isa(value, 'string')
            self = value;
        elseif ischar(value) && size(value, 1) <= 1
            self.texts = {value};
        elseif iscellstr(value)
            self.texts = value;
        elseif iscell(value)
            self.texts = cellfun(@(item) char(string(item)), value, 'UniformOutput', false);
        else
            assert(isnumeric(value) && all(~mod(value(:), 1)), 'it takes text or whole numbers');
            self.texts = arrayfun(@(item) sprintf('%d', item), value, 'UniformOutput', false);
        end
    end

    function varargout = subsref(self, steps)
        if strcmp(steps(1).type, '.')
            varargout = {builtin('subsref', self, steps)};
            return;
        end
        result = subsref(self.texts, steps(1));
        if strcmp(steps(1).type, '()')
            result = string(result);
        end
        varargout = {result};
        if numel(steps) > 1
            varargout = {subsref(result, steps(2:end))};
        end
    end

    function self = subsasgn(self, step, value)
        if strcmp(step(1).type, '.')
            self = builtin('subsasgn', self, step, value);
            return;
        end
        assert(isscalar(step) && strcmp(step.type, '()'), 'it assigns only with ()');
        texts = self.texts;
        if isnumeric(value) && isempty(value)
            texts(step.subs{:}) = [];
        else
            texts(step.subs{:}) = cellstr(string(value));
        end
        self = string(texts);
    end

    function last = end(self, place, count)
        last = size(self.texts, place);
        if count == 1
            last = numel(self.texts);
        end
    end

    function varargout = size(self, varargin)
        [varargout{1:max(nargout, 1)}] = size(self.texts, varargin{:});
    end

    function count = numel(self, varargin)
        % Octave calls this before subsref, so it must not call subsref.
        count = 1;  % with subscripts, Octave is asking how many results they give
        if nargin == 1
            count = numel(builtin('subsref', self, substruct('.', 'texts')));
        end
    end

    function varargout = unique(self, varargin)
        [varargout{1:max(nargout, 1)}] = unique(self.texts, varargin{:});
        varargout{1} = string(varargout{1});
    end

    function varargout = ismember(a, b)
        [varargout{1:max(nargout, 1)}] = ismember(cellstr(string(a)), cellstr(string(b)));
    end

    function result = setdiff(a, b, varargin)
        result = string(setdiff(cellstr(string(a)), cellstr(string(b)), varargin{:}));
    end

    function result = plus(a, b)
        result = string(strcat(cellstr(string(a)), cellstr(string(b))));
    end

    function result = eq(a, b)
        assert(~isnumeric(a) && ~isnumeric(b), 'a string is compared with a number');
        result = strcmp(cellstr(string(a)), cellstr(string(b)));
    end

    function result = horzcat(varargin)
        parts = string.cellsOf(varargin);
        result = string(horzcat(parts{:}));
    end

    function result = vertcat(varargin)
        parts = string.cellsOf(varargin);
        result = string(vertcat(parts{:}));
    end

    function fprintf(varargin)
        fprintf('%s', sprintf(varargin{:}));
    end

    function text = sprintf(varargin)
        isString = cellfun('isclass', varargin, 'string');
        varargin(isString) = cellfun(@char, varargin(isString), 'UniformOutput', false);
        text = sprintf(varargin{:});
    end

    function result = ne(a, b), result = ~eq(a, b); end
    function result = strcmp(a, b), result = eq(a, b); end
    function result = isequal(a, b), result = isequal(cellstr(string(a)), cellstr(string(b))); end
    function result = ctranspose(self), result = string(self.texts'); end
    function result = cellstr(self), result = self.texts; end
    function result = char(self), result = char(self.texts); end
    function result = double(self), result = str2double(self.texts); end
    function result = str2double(self), result = str2double(self.texts); end
    function result = length(self), result = length(self.texts); end
    function result = isempty(self), result = isempty(self.texts); end
    function result = isstring(self), result = true; end
    function disp(self), fprintf('%s\n', self.texts{:}); end
end
methods (Static)
    function parts = cellsOf(parts)
        parts = cellfun(@(part) cellstr(string(part)), parts, 'UniformOutput', false);
    end
end
end
