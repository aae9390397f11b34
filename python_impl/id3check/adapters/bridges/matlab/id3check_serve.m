function bytes = id3check_serve(bytes)
% The Octave side of octave.py: answers one request. What the program prints becomes the log.
request = jsondecode(char(bytes(:)'));
printed = evalc('answer = feval(request.action, request);');
answer.log = printed(max(1, end - 4000):end);
bytes = uint8(jsonencode(answer));
end

function answer = prepare(request)
% Runs the statements of a script one by one, and gives the error of each, or ''.
crash_dumps_octave_core(false);
warning('off', 'Octave:shadowed-function');
warning('off', 'Octave:classdef-to-struct');
cellfun(@addpath, request.folders, 'UniformOutput', false);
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
end

function answer = learn(request)
rowCount = numel(request.labels);
given.names = reshape(request.columns(1:end - 1), 1, []);
given.target = request.columns{end};
given.y = request.labels(:);
cells = request.cells;
if iscell(given.y) && isempty(cells)
    cells = {};
end
cells = reshape(cells, numel(given.names), rowCount + request.queryCount)';
given.X = cells(1:rowCount, :);
given.queries = cells(rowCount + 1:end, :);
given.data = [given.X, given.y];
if iscell(given.y) && isempty(given.X)
    given.data = given.y;
end

answer = attempt(request.call, given);
if isfield(answer, 'value')
    given.tree = answer.value;
    % For the program's predict, in a place that `clear all` does not reach.
    setappdata(0, request.handle, given);
    answer = struct('containers', {id3check_flatten(given.tree)});
end
end

function answer = ask(request)
given = getappdata(0, request.handle);
outcomes = cell(1, size(given.queries, 1));
for row = 1:numel(outcomes)
    given.query = given.queries(row, :);
    outcomes{row} = attempt(request.call, given);
end
answer.containers = id3check_flatten(outcomes);
end

function outcome = attempt(call, given)
try
    outcome.value = id3check_call(call, given);
catch failure
    stack = {};
    for frame = reshape(failure.stack(1:min(end, 20)), 1, [])
        if strncmp(frame.name, 'id3check_', 9)
            break;
        end
        frame.isOctaves = strncmp(frame.file, OCTAVE_HOME(), numel(OCTAVE_HOME())) ...
            && ~isempty(strfind(frame.file, '/share/octave/'));
        stack{end + 1} = frame;
    end
    outcome.failure = struct('message', failure.message, 'stack', {stack});
end
end
