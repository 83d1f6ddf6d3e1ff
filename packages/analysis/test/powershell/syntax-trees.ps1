# Parses each line of a JSON list, without running it, and prints what its syntax tree holds.
using namespace System.Management.Automation.Language

# Adds an element's words to the list. A word that is not literal is null.
function Add-Words($element, $words) {
  if ($element -is [CommandParameterAst]) {
    $words.Add('-' + $element.ParameterName)
    if ($element.Argument) { Add-Words $element.Argument $words }
  }
  elseif ($element -is [ArrayLiteralAst]) { foreach ($item in $element.Elements) { Add-Words $item $words } }
  elseif ($element -is [StringConstantExpressionAst]) { $words.Add($element.Value) }
  elseif ($element -is [ConstantExpressionAst]) { $words.Add($element.Extent.Text) }
  else { $words.Add($null) }
}

$results = foreach ($line in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
  $errors = $null
  $tree = [Parser]::ParseInput($line, [ref]$null, [ref]$errors)
  $found = [Collections.ArrayList]::new()
  foreach ($node in $tree.FindAll({ $true }, $true)) {
    $words = [Collections.Generic.List[object]]::new()
    if ($node -is [CommandAst]) {
      foreach ($element in $node.CommandElements) { Add-Words $element $words }
    }
    elseif ($node -is [FileRedirectionAst]) { $words.Add('>'); Add-Words $node.Location $words }
    elseif ($node -is [InvokeMemberExpressionAst]) { $words.Add('()'); Add-Words $node.Member $words }
    if ($words.Count) { [void]$found.Add($words) }
  }
  @{ isValid = $errors.Count -eq 0; found = $found }
}
ConvertTo-Json @($results) -Depth 5 -Compress -EscapeHandling EscapeNonAscii
