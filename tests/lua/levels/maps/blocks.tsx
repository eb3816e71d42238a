<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="blocks" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="blocks.png" width="64" height="16"/>
 <tile id="1">
  <objectgroup id="2"><object id="1" x="0" y="16"><polygon points="0,0 16,0 16,-8"/></object></objectgroup>
 </tile>
 <tile id="2">
  <properties><property name="oneWay" type="bool" value="true"/></properties>
  <objectgroup id="2"><object id="1" x="0" y="0" width="16" height="4"/></objectgroup>
 </tile>
 <tile id="3">
  <objectgroup id="2"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup>
 </tile>
</tileset>
