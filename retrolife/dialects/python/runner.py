"""The parent's side of a Python program."""

from retrolife.child.fault import Fault
from retrolife.child.protocol import Failed
from retrolife.dialects.python.dialect import CHILD
from retrolife.dialects.python.errors import python_fault
from retrolife.dialects.python.failing import FILE
from retrolife.dialects.served import ServedRunner


class PythonRunner(ServedRunner):
    child_module, code_file = CHILD, FILE

    def _fault(self, failed: Failed) -> Fault:
        return python_fault(failed)
