; Installs BayesRank for one user. build_installer.py defines BUNDLE, CONTENTS, ICON, INSTALLER,
; KILOBYTES and VERSION.
;
; Files are removed by name, never by folder or wildcard, and none is ever written over. So whatever
; else is in the folder is safe, and each version's own uninstaller clears it away for the next.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh
!include "${CONTENTS}"

!define APP "$INSTDIR\BayesRank.exe"
!define UNINSTALLER "Uninstall BayesRank.exe"
!define SHORTCUT "$SMPROGRAMS\BayesRank.lnk"
!define APPS_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\BayesRank"
!define SUFFIX_KEY "Software\Classes\.bayesrank"
!define TYPE "BayesRank.Project"
!define TYPE_KEY "Software\Classes\${TYPE}"

Name BayesRank
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\BayesRank"
InstallDirRegKey HKCU "${APPS_KEY}" InstallLocation
BrandingText "BayesRank ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName BayesRank
VIAddVersionKey FileDescription "BayesRank Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_DIRECTORYPAGE_TEXT_TOP "BayesRank is installed for you alone, and needs no \
  administrator. It replaces any earlier version, and your documents stay as they are."
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE CheckFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "BayesRank is in your Start menu, and opens .bayesrank files."
!define MUI_FINISHPAGE_RUN "${APP}"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your documents, your settings and \
  any unsaved work that is waiting to be recovered all stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Refuse TEXT
  MessageBox MB_OK|MB_ICONEXCLAMATION "${TEXT}" /SD IDOK
  Abort
!macroend

; Windows lets nobody write to a program that is running. It is never ended from here, since it may
; hold unsaved work.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
      "BayesRank is running. Close it, then choose Retry." /SD IDCANCEL IDRETRY`
      Abort "BayesRank is running, so it was left as it is."
    ${EndIf}
  ${Loop}
!macroend

!macro WaitUntilUnused FOLDER
  !insertmacro WaitUntilClosed "${FOLDER}\BayesRank.exe"
  !insertmacro WaitUntilClosed "${FOLDER}\bayesrank-cli.exe"
!macroend

!macro NoteIfPresent NAME
  IfFileExists "$INSTDIR\${NAME}" 0 +2
  StrCpy $0 "${NAME}"
!macroend

!macro Pass NAME
!macroend

!macro RemoveFile NAME
  Delete "$INSTDIR\${NAME}"
!macroend

!macro RemoveIfEmpty NAME
  RMDir "$INSTDIR\${NAME}"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"  ; SHCNE_ASSOCCHANGED
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastWin10}
  ${OrIfNot} ${AtLeastBuild} 17763  ; Version 1809, the oldest that Qt supports.
    !insertmacro Refuse "BayesRank needs 64-bit Windows 10, version 1809, or later."
  ${EndIf}
FunctionEnd

Function CheckFolder
  ${IfNot} ${FileExists} "$INSTDIR\${UNINSTALLER}"
    StrCpy $0 ""
    !insertmacro ForEach NoteIfPresent Pass
    ${If} $0 != ""
      !insertmacro Refuse "That folder already has a file called $0, which BayesRank would \
        replace. Choose another folder."
    ${EndIf}
  ${EndIf}
  ClearErrors
  CreateDirectory "$INSTDIR"
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    !insertmacro Refuse "You may not write to that folder. Choose another."
  ${EndIf}
  SetDetailsPrint none
  Delete $0
  SetDetailsPrint both
FunctionEnd

; Takes the folder in $R0.
Function RemoveInstalled
  ${If} $R0 != ""
  ${AndIf} ${FileExists} "$R0\${UNINSTALLER}"
    !insertmacro WaitUntilUnused $R0
    DetailPrint "Removing the earlier version from $R0"
    ClearErrors
    ExecWait '"$R0\${UNINSTALLER}" /S _?=$R0' $0  ; With _?=, it runs in place and is waited for.
    ${If} ${Errors}
    ${OrIf} $0 != 0
      !insertmacro Refuse "The earlier version could not be removed from $R0."
    ${EndIf}
    Delete "$R0\${UNINSTALLER}"
    RMDir $R0
  ${EndIf}
FunctionEnd

Section
  Call CheckFolder
  ReadRegStr $R0 HKCU "${APPS_KEY}" InstallLocation
  Call RemoveInstalled
  StrCpy $R0 $INSTDIR
  Call RemoveInstalled
  Call CheckFolder

  ; The uninstaller comes first, so that it can clear up after an install that is cut short.
  SetOutPath $INSTDIR
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"
  WriteRegStr HKCU "${APPS_KEY}" DisplayName BayesRank
  WriteRegStr HKCU "${APPS_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${APPS_KEY}" DisplayIcon "${APP}"
  WriteRegStr HKCU "${APPS_KEY}" Publisher BayesRank
  WriteRegStr HKCU "${APPS_KEY}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${APPS_KEY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${APPS_KEY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${APPS_KEY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${APPS_KEY}" NoModify 1
  WriteRegDWORD HKCU "${APPS_KEY}" NoRepair 1

  File /r "${BUNDLE}\*"

  CreateShortcut "${SHORTCUT}" "${APP}"
  WriteRegStr HKCU "${SUFFIX_KEY}" "" "${TYPE}"
  WriteRegStr HKCU "${TYPE_KEY}" "" "BayesRank project"
  WriteRegStr HKCU "${TYPE_KEY}\DefaultIcon" "" "${APP},0"
  WriteRegStr HKCU "${TYPE_KEY}\shell\open\command" "" '"${APP}" "%1"'
  !insertmacro TellExplorer
SectionEnd

Section Uninstall
  !insertmacro WaitUntilUnused $INSTDIR
  ClearErrors
  !insertmacro ForEach RemoveFile Pass
  ${If} ${Errors}  ; The uninstaller and its entry stay, for another try.
    !insertmacro Refuse "Another program is using some of BayesRank's files. Restart Windows, \
      then try again."
  ${EndIf}
  !insertmacro ForEach Pass RemoveIfEmpty
  Delete "$INSTDIR\${UNINSTALLER}"
  RMDir $INSTDIR

  Delete "${SHORTCUT}"
  ReadRegStr $0 HKCU "${SUFFIX_KEY}" ""
  ${If} $0 == "${TYPE}"  ; Or another program has taken these files over.
    DeleteRegValue HKCU "${SUFFIX_KEY}" ""
    DeleteRegKey /ifempty HKCU "${SUFFIX_KEY}"
  ${EndIf}
  DeleteRegKey HKCU "${TYPE_KEY}"
  DeleteRegKey HKCU "${APPS_KEY}"
  !insertmacro TellExplorer
SectionEnd
