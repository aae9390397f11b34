classdef table
% Enough of MATLAB's tables to take them apart. Whatever else fails is not judged.
% Octave sometimes sends a method's own use of a property through subsref and subsasgn.
properties (Hidden)
    ownColumns = {};
    ownNames = {};
    ownRowCount = 0;
end
methods
    function self = table(varargin)
        assert(nargin > 1 && isequal(varargin{end - 1}, 'VariableNames'), 'it takes VariableNames');
        self.ownColumns = varargin(1:end - 2);
        self.ownNames = reshape(varargin{end}, 1, []);
        self.ownRowCount = max([0, cellfun('size', self.ownColumns, 1)]);
    end

    function varargout = subsref(self, steps)
        if isOwnProperty(self, steps(1))
            result = builtin('subsref', self, steps(1));
        elseif strcmp(steps(1).type, '()')
            result = part(self, steps(1).subs{:});
        elseif strcmp(steps(1).type, '{}')
            result = table2array(part(self, steps(1).subs{:}));
        elseif strcmp(steps(1).subs, 'Properties')
            result = struct('VariableNames', {self.ownNames});
        else
            result = self.ownColumns{placesOf(self, steps(1).subs)};
        end
        varargout = {result};
        if numel(steps) > 1
            varargout = {subsref(result, steps(2:end))};
        end
    end

    function self = subsasgn(self, step, value)
        if isOwnProperty(self, step(1))
            self = builtin('subsasgn', self, step, value);
            return;
        end
        assert(isscalar(step) && isnumeric(value) && isempty(value), 'it only deletes');
        if strcmp(step.type, '.')
            self = removevars(self, step.subs);
        elseif isequal(step.subs{1}, ':')
            self = removevars(self, step.subs{2});
        else
            kept = 1:self.ownRowCount;
            kept(step.subs{1}) = [];
            self = part(self, kept, step.subs{2});
        end
    end

    function self = removevars(self, which)
        self = part(self, ':', setdiff(1:numel(self.ownNames), placesOf(self, which)));
    end

    function varargout = size(self, varargin)
        alike = false(self.ownRowCount, numel(self.ownNames));
        [varargout{1:max(nargout, 1)}] = size(alike, varargin{:});
    end

    function cells = table2cell(self)
        cells = table2array(self);
        if ~iscell(cells)
            cells = num2cell(cells);
        end
    end

    function self = unique(self)
        assert(isscalar(self.ownNames), 'it takes one column');
        self = table(unique(self.ownColumns{1}), 'VariableNames', self.ownNames);
    end

    function count = numel(self, varargin)
        % Octave calls this before subsref, so it must not call subsref.
        count = 1;  % with subscripts, Octave is asking how many results they give
        if nargin == 1
            own = @(name) builtin('subsref', self, substruct('.', name));
            count = own('ownRowCount') * numel(own('ownNames'));
        end
    end

    function cells = table2array(self), cells = [self.ownColumns{:}]; end
    function last = end(self, place, count), last = size(self, place); end
    function result = isempty(self), result = any(size(self) == 0); end
    % Octave's own would give an answer for one object, and no error.
    function result = length(self), error('a table has no length'); end
    function result = isequal(a, b), error('isequal is not imitated'); end
end
methods (Hidden)
    function result = part(self, rows, which)
        places = placesOf(self, which);
        everyRow = 1:self.ownRowCount;
        columns = self.ownColumns(places);
        columns = cellfun(@(column) column(rows, :), columns, 'UniformOutput', false);
        result = table(columns{:}, 'VariableNames', self.ownNames(places));
        result.ownRowCount = numel(everyRow(rows));
    end

    function answer = isOwnProperty(self, step)
        names = {'ownColumns', 'ownNames', 'ownRowCount'};
        answer = ischar(step.subs) && any(strcmp(step.subs, names));
    end

    function places = placesOf(self, which)
        places = 1:numel(self.ownNames);
        if isnumeric(which) || islogical(which) || isequal(which, ':')
            places = places(which);
        else
            [isKnown, places] = ismember(cellstr(string(which)), self.ownNames);
            assert(all(isKnown), 'the table has no such variable');
        end
    end
end
end
