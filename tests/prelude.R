options(error = quote(cat("<error>\n")))
