from dicesports.wording.result import inning_name as inning_name
from dicesports.wording.result import no_hitter as no_hitter
from dicesports.wording.result import walk_off as walk_off
