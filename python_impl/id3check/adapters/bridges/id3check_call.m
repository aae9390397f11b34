function bytes = id3check_call(name, numbers)
% The Octave side of octave.py: unpacks a request, calls the function and returns JSON as bytes.
numbers = numbers(:)';
[rowCount, queryCount, featureCount] = deal(numbers(1), numbers(2), numbers(3));
[cells, numbers] = take(numbers(4:end), (rowCount + queryCount) * featureCount);
cells = reshape(cells, featureCount, rowCount + queryCount)';
[labels, numbers] = take(numbers, rowCount);
names = cell(1, featureCount);
for column = 1:featureCount
    [nameBytes, numbers] = take(numbers(2:end), numbers(1));
    names{column} = char(nameBytes);
end

inputs = {cells(1:rowCount, :), labels', names, cells(rowCount + 1:end, :)};
try
    if nargin(name) >= 0
        inputs = inputs(1:min(nargin(name), end));
    end
    result = feval(name, inputs{:});
    if ~any(isfield(result, {'tree', 'predictions', 'error', 'unsupported'}))
        result = struct('tree', {result});
    end
catch failure
    result = struct('error', failure.message);
end
result.version = ['Octave ' version()];
bytes = uint8(jsonencode(result));
end

function [first, rest] = take(numbers, count)
first = numbers(1:count);
rest = numbers(count + 1:end);
end
