function names = fields(x)
% MATLAB's old name.
names = fieldnames(x);
end
