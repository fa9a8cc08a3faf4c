<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="8" tileheight="8" tilecount="96" columns="16">
 <image source="tiles.png" width="128" height="48"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="ledge"/>
 <tile id="4" type="ledge"/>
 <tile id="5" type="ledge"/>
 <tile id="6" type="thorn"/>
 <tile id="7" type="gem"/>
 <tile id="8" type="key"/>
 <tile id="9" type="start"/>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="lamp"/>
 <tile id="48" type="door"/>
 <tile id="49" type="door"/>
 <tile id="64" type="door"/>
 <tile id="65" type="door"/>
 <tile id="80" type="door"/>
 <tile id="81" type="door"/>
</tileset>
