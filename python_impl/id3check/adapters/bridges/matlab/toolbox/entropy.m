function bits = entropy(image)
% The Image Processing Toolbox's: numbers from 0 to 1 fall into 256 bins, and others into the last
% or the first. So on classes it is right only if they are 0 and 1.
assert(isfloat(image) || islogical(image), 'it takes fractions or truth values');
[~, ~, bins] = unique(uint8(255 * double(image(:))));
shares = accumarray(bins(:), 1) / numel(image);
bits = -sum(shares .* log2(shares));
end
