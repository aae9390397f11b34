function count = height(x)
count = size(x, 1);
end
