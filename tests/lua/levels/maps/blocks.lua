return {
  version = "1.5",
  luaversion = "5.1",
  tiledversion = "1.8.2",
  name = "blocks",
  tilewidth = 16,
  tileheight = 16,
  spacing = 0,
  margin = 0,
  columns = 4,
  image = "blocks.png",
  imagewidth = 64,
  imageheight = 16,
  objectalignment = "unspecified",
  tileoffset = {
    x = 0,
    y = 0
  },
  grid = {
    orientation = "orthogonal",
    width = 16,
    height = 16
  },
  properties = {},
  wangsets = {},
  tilecount = 4,
  tiles = {
    {
      id = 1,
      objectGroup = {
        type = "objectgroup",
        draworder = "topdown",
        id = 2,
        name = "",
        visible = true,
        opacity = 1,
        offsetx = 0,
        offsety = 0,
        parallaxx = 1,
        parallaxy = 1,
        properties = {},
        objects = {
          {
            id = 1,
            name = "",
            type = "",
            shape = "polygon",
            x = 0,
            y = 16,
            width = 0,
            height = 0,
            rotation = 0,
            visible = true,
            polygon = {
              { x = 0, y = 0 },
              { x = 16, y = 0 },
              { x = 16, y = -8 }
            },
            properties = {}
          }
        }
      }
    },
    {
      id = 2,
      properties = {
        ["oneWay"] = true
      },
      objectGroup = {
        type = "objectgroup",
        draworder = "topdown",
        id = 2,
        name = "",
        visible = true,
        opacity = 1,
        offsetx = 0,
        offsety = 0,
        parallaxx = 1,
        parallaxy = 1,
        properties = {},
        objects = {
          {
            id = 1,
            name = "",
            type = "",
            shape = "rectangle",
            x = 0,
            y = 0,
            width = 16,
            height = 4,
            rotation = 0,
            visible = true,
            properties = {}
          }
        }
      }
    },
    {
      id = 3,
      objectGroup = {
        type = "objectgroup",
        draworder = "topdown",
        id = 2,
        name = "",
        visible = true,
        opacity = 1,
        offsetx = 0,
        offsety = 0,
        parallaxx = 1,
        parallaxy = 1,
        properties = {},
        objects = {
          {
            id = 1,
            name = "",
            type = "",
            shape = "rectangle",
            x = 0,
            y = 0,
            width = 16,
            height = 16,
            rotation = 0,
            visible = true,
            properties = {}
          }
        }
      }
    }
  }
}
