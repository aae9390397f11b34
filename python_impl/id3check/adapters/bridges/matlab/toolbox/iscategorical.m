function answer = iscategorical(x)
answer = isa(x, 'categorical');
end
