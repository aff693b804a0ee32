import sys
from pathlib import Path

sys.path.insert(0, str(Path(SPECPATH).parent))

from freezing import freeze, icon_png

from bayesrank_gui import __version__

IDENTIFIER = "org.bayesrank.BayesRank"
PROJECT_TYPE = "org.bayesrank.project"

BUNDLE(
    freeze(),
    name="BayesRank.app",
    icon=icon_png(),
    bundle_identifier=IDENTIFIER,
    version=__version__,
    info_plist={
        # PyInstaller could take either of these from the command line's program.
        "CFBundleExecutable": "BayesRank",
        "LSBackgroundOnly": False,
        "LSMinimumSystemVersion": "14.4",  # What Qt's frameworks are built for.
        "NSHighResolutionCapable": True,
        "NSRequiresAquaSystemAppearance": False,
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "BayesRank project",
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [PROJECT_TYPE],
            }
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": PROJECT_TYPE,
                "UTTypeDescription": "BayesRank project",
                "UTTypeConformsTo": ["public.json"],
                "UTTypeTagSpecification": {"public.filename-extension": ["bayesrank"]},
            }
        ],
    },
)
