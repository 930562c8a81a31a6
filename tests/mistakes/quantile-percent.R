# gave a percentile as 90
quantile(rivers, 90)
