# Runs install.ps1 with stand-ins for the download and the registry, and checks what becomes of PATH.
$ErrorActionPreference = 'Stop'
$ProgressPreference = 'SilentlyContinue'
$root = Join-Path ([IO.Path]::GetTempPath()) "babalint-test-$PID"
$env:BABALINT_RELEASE = Join-Path $root release
$env:BABALINT_INSTALL_DIR = Join-Path $root bin
$env:BABALINT_TEST_ROOT = $root
$bin = $env:BABALINT_INSTALL_DIR

# The user's Path value, as the registry has it. With no type, there is none.
$registry = @{}

function Test-Install($Value, $Type, $Expected) {
  # Defined in here, so that only the installer sees them.
  function Invoke-WebRequest([switch]$UseBasicParsing, $Uri, $OutFile) {
    Copy-Item $Uri $OutFile
  }

  function Get-Item($Path) {
    $key = New-Object psobject
    $key | Add-Member ScriptMethod GetValueNames { if ($registry.Type) { 'Path' } }
    $key | Add-Member ScriptMethod GetValueKind { $registry.Type }
    $key | Add-Member ScriptMethod GetValue {
      param($name, $default, $options)
      if (-not $registry.Type) { return $default }
      if ($options -eq 'DoNotExpandEnvironmentNames') { return $registry.Value }
      [Environment]::ExpandEnvironmentVariables($registry.Value)
    }
    $key
  }

  function Set-ItemProperty($Path, $Name, $Value, $Type) {
    $registry.Value = $Value
    $registry.Type = $Type
  }

  $registry.Value = $Value
  $registry.Type = $Type
  & (Join-Path $PSScriptRoot install.ps1) | Out-Null
  $actual = "$($registry.Type) $($registry.Value)"
  if ($actual -cne $Expected) {
    throw "Expected $Expected, and got $actual"
  }
  "ok: $Expected"
}

try {
  $content = New-Item -ItemType Directory -Force (Join-Path $env:BABALINT_RELEASE babalint-win32-x64)
  Set-Content (Join-Path $content babalint.exe) 'a program'
  Compress-Archive $content.FullName "$content.zip"
  Set-Content "$content.zip.sha256" "$((Get-FileHash "$content.zip").Hash)  babalint-win32-x64.zip"

  Test-Install '%BABALINT_TEST_ROOT%\tools' ExpandString "ExpandString %BABALINT_TEST_ROOT%\tools;$bin"
  Test-Install 'C:\tools;' String "String C:\tools;$bin"
  Test-Install $null $null "ExpandString $bin"
  $listed = Join-Path '%BABALINT_TEST_ROOT%' bin
  Test-Install $listed ExpandString "ExpandString $listed"
} finally {
  Remove-Item -Recurse -Force $root
}
