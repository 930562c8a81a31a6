# Saves every object of GNU R's datasets package for rstat to embed. Run it with Rscript, in this folder.
# The three folders keep `CO2` and `co2` apart on file systems that ignore letter case.
for (name in ls("package:datasets")) {
  object <- get(name, "package:datasets")
  folder <- if (is.data.frame(object)) "frames" else if (is.ts(object)) "series" else "others"
  dir.create(folder, showWarnings = FALSE)
  saveRDS(object, file.path(folder, paste0(name, ".rds")))
}
