function isFound = contains(texts, pattern)
assert(ischar(pattern) && ~isempty(pattern), 'it takes one pattern that is not empty');
isFound = ~cellfun('isempty', strfind(cellstr(string(texts)), pattern));
end
