# capitalised a function
Median(rivers)
