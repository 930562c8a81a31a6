# put the column in quotes
mean("faithful$waiting")
