# Prints the cmdlet, and its parameters, that each name of a JSON list stands for. It runs none.
$results = @{}
foreach ($name in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
  $command = $ExecutionContext.InvokeCommand.GetCommand($name, 'Alias, Cmdlet')
  if ($command.CommandType -eq 'Alias') { $command = Get-Command $command.Definition -ErrorAction Ignore }
  if ($command.CommandType -ne 'Cmdlet') { continue }
  $parameters = @{}
  foreach ($parameter in $command.Parameters.Values) {
    $parameters["-$($parameter.Name)"] = -not $parameter.SwitchParameter
  }
  $results[$name] = @{ name = $command.Name; takesValue = $parameters }
}
ConvertTo-Json $results -Depth 4 -Compress
