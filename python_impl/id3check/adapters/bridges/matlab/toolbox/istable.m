function answer = istable(x)
answer = isa(x, 'table');
end
