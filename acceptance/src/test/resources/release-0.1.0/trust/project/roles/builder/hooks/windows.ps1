Write-Output "ä"
