function bytes = id3check_serve(bytes)
% The Octave side of octave.py: answers one request. What the program prints becomes the log.
request = jsondecode(char(bytes(:)'));
max_recursion_depth(request.depth);
printed = evalc('answer = feval(request.action, request);');
answer.log = printed(max(1, end - 4000):end);
bytes = uint8(jsonencode(answer));
end

function answer = prepare(request)
crash_dumps_octave_core(false);
max_stack_depth(1024);
warning('off', 'Octave:shadowed-function');
warning('off', 'Octave:classdef-to-struct');
for folder = request.folders'
    addpath(folder{1});
end
addpath(request.last{:}, '-end');
cd(request.working);
setappdata(0, 'loaded', globalValues());
names = request.names(~cellfun(@(name) exist(name, 'builtin'), request.names));
answer.homes = cellfun(@(name) file_in_loadpath([name '.m']), names, 'UniformOutput', false);
end

function answer = runScript(request)
% Runs the statements one by one, and gives the error of each, or [].
answer.messages = cell(1, numel(request.statements));
scratch = pwd();
for position = 1:numel(request.statements)
    try
        evalin('base', request.statements{position});
    catch failure
        answer.messages{position} = failure.message;
    end
end
cd(scratch);
setappdata(0, 'loaded', globalValues());
end

function answer = seed(request)
rand('state', request.number);
randn('state', request.number);
answer = struct();
end

function answer = learn(request)
if request.isAfresh
    restoreGlobals(getappdata(0, 'loaded'));
end
rowCount = numel(request.labels);
given.names = reshape(request.columns(1:end - 1), 1, []);
given.target = request.columns{end};
cells = reshape([request.cells; {}], numel(given.names), rowCount + request.queryCount)';
cells = withNumbers(cells, request.isNumber(1:end - 1));
given.X = cells(1:rowCount, :);
given.queries = cells(rowCount + 1:end, :);
given.y = withNumbers([request.labels; {}], request.isNumber(end));
if iscell(given.y) && ~iscell(given.X)
    given.data = [num2cell(given.X), given.y];
else
    given.data = [given.X, given.y];
end

given = inForm(request.form, given);
given.deep_enough = request.deepEnough;
for [file, name] = request.files
    given.(name) = file;
end

printed = evalc('[answer, assigned] = attempt(request.call, given);');
fprintf('%s', printed);
answer.printed = printed;
for [value, name] = assigned
    given.(name) = value;
end
if ~isfield(assigned, 'tree') && numfields(assigned) > 0
    given.tree = assigned.(request.call.assigned{1});
end
% For the program's predict, in a place that `clear all` does not reach.
setappdata(0, request.handle, {given, globalValues()});
end

function given = inForm(form, given)
switch form
    case 'string'
        given = structfun(@string, given, 'UniformOutput', false);
    case 'table'
        given.data = array2table(given.data, 'VariableNames', [given.names, {given.target}]);
        given.X = array2table(given.X, 'VariableNames', given.names);
        given.queries = array2table(given.queries, 'VariableNames', given.names);
end
end

function cells = withNumbers(cells, isNumber)
% A matrix if every column holds numbers, or else a cell array.
numbers = zeros(size(cells, 1), nnz(isNumber));
if ~isempty(numbers)
    numbers = str2double(cells(:, isNumber));
end
if all(isNumber)
    cells = numbers;
else
    cells(:, isNumber) = num2cell(numbers);
end
end

function answer = ask(request)
fitted = getappdata(0, request.handle);
given = fitted{1};
restoreGlobals(fitted{2}); % other probes may have been fitted since
answer.outcomes = cell(1, size(given.queries, 1));
for row = 1:numel(answer.outcomes)
    given.query = given.queries(row, :);
    answer.outcomes{row} = attempt(request.call, given);
    if request.isLearning && isfield(answer.outcomes{row}, 'failure')
        answer.outcomes(row:end) = answer.outcomes(row);  % this way is wrong, and errors are slow
        break;
    end
end
end

function [outcome, assigned] = attempt(call, given)
% The outcome has the last `warning`, any `failure`, and `containers` or else `unreadable`.
lastwarn('');
assigned = struct();
try
    assigned = id3check_call(call, given);
catch failure
    outcome.failure = struct('message', failure.message, 'stack', {framesOf(failure)});
end
outcome.warning = lastwarn();
try
    outcome.containers = id3check_flatten(assigned);
catch failure
    outcome.unreadable = failure.message;
end
end

function values = globalValues()
values = struct();
for name = reshape(who('global'), 1, [])
    values.(name{1}) = get_global(name{1});
end
end

function restoreGlobals(values)
clear('-global');
for [value, name] = values
    set_global(name, value);
end
end

function frames = framesOf(failure)
frames = {};
for frame = reshape(failure.stack(1:min(end, 20)), 1, [])
    if strncmp(frame.name, 'id3check_', 9)
        break;
    end
    frame.isOctaves = strncmp(frame.file, OCTAVE_HOME(), numel(OCTAVE_HOME())) ...
        && ~isempty(strfind(frame.file, '/share/octave/'));
    frames{end + 1} = frame;
end
end
