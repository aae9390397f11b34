function sample = randsample(population, count, withReplacement)
% A single number n stands for 1 to n.
if isnumeric(population) && isscalar(population)
    population = (1:population)';
end
sample = datasample(population, count, 'Replace', nargin > 2 && withReplacement);
end
