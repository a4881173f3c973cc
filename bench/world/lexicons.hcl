# The catalogue's lexicons with their sounds, as builtin/loanwords reads them.

stage "lexicon" "read" {
  for_each = catalogue()
  language = each.key
  files    = lexicons(each.key)
}

output "lexicons" {
  value = { for code, read in stage.read : code => read.lexicon }
}
