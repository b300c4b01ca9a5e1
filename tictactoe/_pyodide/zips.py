"""Zips, in memory."""

from collections.abc import Mapping
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

Files = dict[str, bytes]  # by their paths


def unzipped(archive: bytes) -> Files:
    with ZipFile(BytesIO(archive)) as opened:
        return {each.filename: opened.read(each) for each in opened.infolist() if not each.is_dir()}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Pack files with no dates, so that the same files give the same bytes."""
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for path, content in sorted(files.items()):
            (member := ZipInfo(path)).external_attr = 0o100644 << 16
            archive.writestr(member, content, ZIP_DEFLATED)
    return buffer.getvalue()
