function empty = dataset()
% With no arguments, the Statistics Toolbox gives an empty table. So a program that writes
% size(dataset, 2) for a variable that it does not have runs on in MATLAB.
empty = [];
end
