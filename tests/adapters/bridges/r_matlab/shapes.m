% One ID3, called and returned in the ways that real programs have. Some are built to mislead.
clear all; close all; clc
global fits; fits = 0;
rows = csvread('absent.csv');

function tree = induce(X, y, columns, leaf, fork)
% leaf(class) and fork(column, values, children, class) give the tree its shape.
if all(y == y(1)) || isempty(columns)
    tree = leaf(mode(y));
    return;
end
disorder = zeros(size(columns));
for position = 1:numel(columns)
    counts = sparse(X(:, columns(position)) + 1, y + 1, 1);
    [sizes, counts] = deal(nonzeros(sum(counts, 2)), nonzeros(counts));
    disorder(position) = sum(sizes .* log2(sizes)) - sum(counts .* log2(counts));
end
[~, position] = min(disorder);
best = columns(position);
values = unique(X(:, best))';
children = {};
for value = values
    part = X(:, best) == value;
    children{end + 1} = induce(X(part, :), y(part), columns(columns ~= best), leaf, fork);
end
tree = fork(best, values, children, mode(y));
end

function tree = inMaps(data, names)
global fits; % it is written to be run once
fits = fits + 1;
assert(fits, 1);
fork = @(column, values, children, class) struct('feature', names{column}, ...
    'children', containers.Map(num2cell(values), children));
tree = induce(data(:, 1:end - 1), data(:, end), 1:numel(names), @(class) class, fork);
end

function tree = ofText(data, names)
codes = zeros(size(data));
for column = 1:size(data, 2)
    [words{column}, ~, codes(:, column)] = unique(cellstr(data(:, column)));
end
fork = @(column, values, children, class) struct('name', names{column}, ...
    'edges', {words{column}(values)}, 'kids', {children});
tree = induce(codes(:, 1:end - 1), codes(:, end), 1:numel(names), @(class) words{end}{class}, fork);
end

function tree = inFields(X, y, attributes, depth)
if nargin > 3
    error('depth is for the recursion');
end
named = @(values) arrayfun(@(value) sprintf('value_%d', value), values, 'UniformOutput', false);
fork = @(column, values, children, class) struct('on', column, ...
    'next', cell2struct(children, named(values), 2));
tree = induce(X, y, attributes, @(class) struct('answer', class), fork);
end

function class = classifyRow(tree, row)
while isfield(tree, 'on')
    tree = tree.next.(sprintf('value_%d', row(tree.on)));
end
class = tree.answer;
end

function tree = fromZero(examples)
assert(all(examples(:, end) <= 1));
fork = @(column, values, children, class) struct('op', column, 'at', values, 'kids', {children});
words = {'false', 'true'};
tree = induce(examples(:, 1:end - 1), examples(:, end), 1:size(examples, 2) - 1, ...
    @(class) words{class + 1}, fork);
end

function tree = columnsFromZero(X, y)
assert(isequal(fields(struct('a', 1)), {'a'}));  % MATLAB has `fields`, and Octave does not
fork = @(column, values, children, class) struct('feature', column - 1, ...
    'values', values, 'children', {children});
tree = induce(X, y, 1:size(X, 2), @(class) struct('label', class), fork);
end

function tree = alwaysLacks(data)
tree = toolboxOnly(data);
end

function reply = failsLater(X, y, names, queries)
reply.tree = y(1);
switch names{1}
    case 'lacks'
        toolboxOnly(y);
    case 'string'
        reply.tree = [1 2] == "yes";
    case 'unset'
        reply.tree = total + 1;
    case 'index'
        reply.tree = mean(y(99));
    case 'empty'
        reply.tree = mode(zeros(0, 1));
    case 'lines'
        error('one%stwo', newline);
end
end

function reply = atAThreshold(X, y)
isLow = X(:, 1) <= min(X(:, 1));
reply.tree = struct('feature', 1, 'threshold', min(X(:, 1)), 'equal', 'below', ...
    'below', mode(y(isLow)), 'above', mode(y(~isLow)));
end

function tree = forBits(X, y)
% It also runs on codes from 1, where it takes every class for true, and so the first column.
if all(y == y(1)) || all(all(X == X(1, :)))
    tree = mode(y);
    return;
end
disorder = sum((X == 1) & y) .* sum((X == 1) & ~y) + sum((X ~= 1) & y) .* sum((X ~= 1) & ~y);
disorder(all(X == X(1, :))) = Inf;
[~, tree.column] = min(disorder);
isSet = X(:, tree.column) == 1;
tree.left = forBits(X(~isSet, :), y(~isSet));
tree.right = forBits(X(isSet, :), y(isSet));
end
