"""One sitting of grading at the desk, which `desk.grading` and `desk.marking` answer for.

The scripts run once. The roster, the teacher's choices and the marks come with every request, and
are laid over that run, so no reply is ever older than they are. If the assignment or the files
have changed since the run, the sitting has a stop, and while it has any it gives out no grades.
"""

from answertree.teaching.desk.sitting.given import Given
from answertree.teaching.desk.sitting.present import Sitting, sitting

__all__ = ["Given", "Sitting", "sitting"]
