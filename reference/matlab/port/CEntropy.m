function bits = CEntropy(codes)
% The entropy of a column of codes, summed from the smallest code up.
lastOfEach = [find(diff(sort(codes(:)))); numel(codes)];
bits = 0;
for share = diff([0; lastOfEach])' / numel(codes)
    bits = bits - share * log2(share);
end
end
