function id3check_value = get_global(id3check_name)
% See set_global.
eval(strrep('global @; id3check_value = @;', '@', id3check_name));
end
