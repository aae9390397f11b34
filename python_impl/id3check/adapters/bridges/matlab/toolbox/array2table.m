function result = array2table(cells, varargin)
columns = num2cell(cells, 1);
result = table(columns{:}, varargin{:});
end
