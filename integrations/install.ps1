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

  $path = [Environment]::GetEnvironmentVariable('Path', 'User')
  if (($path -split ';') -notcontains $folder) {
    [Environment]::SetEnvironmentVariable('Path', "$path;$folder".TrimStart(';'), 'User')
  }
  "Installed $(Join-Path $folder babalint.exe). Open a new terminal to run it as babalint."
}
