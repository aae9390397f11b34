function id3check_assigned = id3check_call(id3check_request, id3check_given)
% Runs statements, such as tree = id3(data, names), where only the given variables can hide a
% function. Returns the variables that they assign.
for [id3check_value, id3check_name] = id3check_given
    if ~any(strcmp(id3check_name, id3check_request.hidden))
        eval([id3check_name ' = id3check_value;']);
    end
end
eval([id3check_request.code ';']);
id3check_assigned = struct();
for id3check_name = reshape([id3check_request.assigned; {}], 1, [])
    id3check_assigned.(id3check_name{1}) = eval(id3check_name{1});
end
end
