function set_global(id3check_name, id3check_value)
% For a call of a program that keeps its table, or its tree, in a global variable.
eval(strrep('global @; @ = id3check_value;', '@', id3check_name));
end
