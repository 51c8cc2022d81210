from dicesports.wording.result import balls_left as balls_left
from dicesports.wording.result import required_rate as required_rate
