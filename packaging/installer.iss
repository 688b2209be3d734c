; The Windows installer, for Inno Setup 6:  iscc /DVersion=0.1.0 packaging\installer.iss
[Setup]
AppId=Learnarium
AppName=Learnarium
AppVersion={#Version}
DefaultDirName={autopf}\Learnarium
DisableProgramGroupPage=yes
; School accounts are rarely administrators.
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=dialog
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
UninstallDisplayIcon={app}\Learnarium.exe
Compression=lzma2/max
SolidCompression=yes
OutputDir=..\dist
OutputBaseFilename=Learnarium-windows-setup

[InstallDelete]
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "..\dist\Learnarium\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Learnarium"; Filename: "{app}\Learnarium.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.learnarium"; ValueType: string; ValueData: "Learnarium.File"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Learnarium.File"; ValueType: string; ValueData: "Learnarium file"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Learnarium.File\shell\open\command"; ValueType: string; ValueData: """{app}\Learnarium.exe"" ""%1"""

[Run]
Filename: "{app}\Learnarium.exe"; Description: "{cm:LaunchProgram,Learnarium}"; Flags: nowait postinstall skipifsilent
