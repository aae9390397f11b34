function id3check_load(pathBytes, name)
% Makes the user's function callable: it has a file of its own, or a script defines it.
file = char(pathBytes(:)');
[folder, stem] = fileparts(file);
addpath(folder);
if ~strcmp(stem, name)
    source(file);
end
if ~exist(name)
    error('%s does not define a function %s', file, name);
end
end
