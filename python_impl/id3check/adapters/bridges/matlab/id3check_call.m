function id3check_value = id3check_call(id3check_code, id3check_given)
% Makes a call, such as id3(data, names), where only the given variables can hide a function.
for [id3check_value, id3check_name] = id3check_given
    if ~strncmp(id3check_code, [id3check_name '('], numel(id3check_name) + 1)
        eval([id3check_name ' = id3check_value;']);
    end
end
eval(['id3check_value = ' id3check_code ';']);
end
