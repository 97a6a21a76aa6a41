import pytest

from tracker.store.importing import import_file


@pytest.fixture
def bring(home, tmp_path):
    def bring(content, suffix="csv", system="janus", **options):
        path = tmp_path / f"party.{suffix}"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return import_file(home, path, system, **options)

    return bring
