function [sample, places] = datasample(data, count, option, withReplacement)
% Draws items of a vector, or rows of a matrix.
assert(nargin == 2 || strcmpi(option, 'Replace'), 'its only option is Replace');
total = size(data, 1 + isrow(data));
if nargin == 2 || withReplacement
    places = randi(total, 1, count);
else
    places = randperm(total, count);
end
if isrow(data)
    sample = data(places);
else
    sample = data(places, :);
end
end
