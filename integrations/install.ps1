# Installs a released babalint on Windows, after checking its checksum, and puts it on your PATH.
#   BABALINT_INSTALL_DIR  where to; %LOCALAPPDATA%\babalint by default
#   BABALINT_RELEASE      the address of the release's files; a release fills in its own
& {
  $ErrorActionPreference = 'Stop'
  $ProgressPreference = 'SilentlyContinue'
  $release = if ($env:BABALINT_RELEASE) { $env:BABALINT_RELEASE } else { '@RELEASE@' }
  $folder = if ($env:BABALINT_INSTALL_DIR) { $env:BABALINT_INSTALL_DIR } else { Join-Path $env:LOCALAPPDATA babalint }
  if ($release.StartsWith('@')) {
    throw 'babalint was not installed: this copy of the script belongs to no release; set BABALINT_RELEASE'
  }

  # Beside the destination, so that the last step is one rename.
  $scratch = New-Item -ItemType Directory -Force (Join-Path $folder ".babalint-$PID")
  try {
    $archive = Join-Path $scratch babalint-win32-x64.zip
    Invoke-WebRequest -UseBasicParsing "$release/babalint-win32-x64.zip" -OutFile $archive
    Invoke-WebRequest -UseBasicParsing "$release/babalint-win32-x64.zip.sha256" -OutFile "$archive.sha256"
    if ((Get-FileHash $archive -Algorithm SHA256).Hash -ne (Get-Content "$archive.sha256").Split(' ')[0]) {
      throw 'babalint was not installed: babalint-win32-x64.zip does not match its checksum'
    }
    Expand-Archive $archive $scratch
    Move-Item -Force (Join-Path $scratch babalint-win32-x64/babalint.exe) $folder
  } finally {
    Remove-Item -Recurse -Force $scratch
  }

  # Straight from the registry: [Environment] would expand each %VAR% in it, and change its type.
  $key = Get-Item HKCU:\Environment
  $path = $key.GetValue('Path', '', 'DoNotExpandEnvironmentNames')
  $type = if ($key.GetValueNames() -contains 'Path') { $key.GetValueKind('Path') } else { 'ExpandString' }
  $folders = [Environment]::ExpandEnvironmentVariables($path) -split ';'
  if ($folders.TrimEnd('\') -notcontains $folder.TrimEnd('\')) {
    $separator = if ($path -eq '' -or $path.EndsWith(';')) { '' } else { ';' }
    Set-ItemProperty HKCU:\Environment -Name Path -Value "$path$separator$folder" -Type $type
    # Removing a variable, even one that is not there, tells Explorer to read them all again.
    [Environment]::SetEnvironmentVariable('BABALINT_NO_SUCH_VARIABLE', [NullString]::Value, 'User')
  }
  "Installed $(Join-Path $folder babalint.exe). Open a new terminal to run it as babalint."
}
